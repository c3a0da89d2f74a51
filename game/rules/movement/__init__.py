"""How units move, and what stops them."""
