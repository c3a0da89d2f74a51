"""What a unit would gain and risk by standing somewhere."""
