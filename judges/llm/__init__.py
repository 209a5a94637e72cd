"""A model as the judge of what no program could decide."""
