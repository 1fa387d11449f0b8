"""What the GM does in any game, each as an action: adding, correcting, hiding, reordering."""
