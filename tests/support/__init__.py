"""Level builders and input drivers that tests share."""
