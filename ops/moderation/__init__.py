"""What staff see of a player, and do about them."""
