"""The table, in inches: shapes, zones, terrain, formations, contact and sight."""
