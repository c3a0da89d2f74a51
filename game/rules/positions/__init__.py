"""Where units stand on the table, and how far apart they are."""
