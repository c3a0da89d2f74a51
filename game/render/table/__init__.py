"""The table without its models: grass, deployment zones, terrain and rulers."""
