"""The twelve Fighting Styles, a file each."""
