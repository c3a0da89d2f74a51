"""What all drawing is made of: colours, text, icons, line art, stamps and the camera."""
