"""The Psi-Wars house rules, a file for each family."""
