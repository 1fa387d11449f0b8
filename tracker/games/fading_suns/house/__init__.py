"""The house rules: the arts, what each adds, and fencing."""
