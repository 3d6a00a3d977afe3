"""Settings, the `retinue` command, and what spans all the apps."""
