"""The words on the table: what each label says, and where it goes so that it covers nothing."""
