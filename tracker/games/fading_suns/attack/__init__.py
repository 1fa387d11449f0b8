"""An attack in its stages: declare, plan, defend and resolve."""
