"""A campaign in mid-fight, built through the same services that people use."""
