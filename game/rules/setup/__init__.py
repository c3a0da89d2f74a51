"""The steps that a scenario's set-up is made of."""
