name: Open ground
about: A bare table with no terrain.
width: 72
depth: 48
terrain: []
