"""A View drawn onto a Surface."""
