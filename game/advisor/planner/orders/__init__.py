"""The advice for each kind of question, with its reason."""
