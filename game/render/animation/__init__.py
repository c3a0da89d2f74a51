"""What is shown between one View and the next: dice, shots, moves and casualties."""
