"""The referee: actions go in through the gate, events come out, and the state is their fold."""
