"""One tool for each kind of question. A tool lasts as long as its View, so it may cache what it likes."""
