"""The judgement behind `normal` and `hard`: expected values, unit against unit."""
