"""What a scenario's groups, edges and regions come to at one moment of a game."""
