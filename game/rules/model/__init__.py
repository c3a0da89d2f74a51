"""What a game is made of: actions, events, questions, units, the State and its Views."""
