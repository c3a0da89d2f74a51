"""What shooting and close combat share: hits, wounds, saves, casualties and damage."""
