"""The rules that everything else calls: rolls, derived numbers, bennies and injury."""
