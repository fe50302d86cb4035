"""The editor behind `ime` and `ime edit`."""
