"""An attack's stages: declare, plan, defend and resolve."""
