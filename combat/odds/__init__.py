"""The odds of a roll and the forecast of a fight, as pages show them."""
