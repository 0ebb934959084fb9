"""The admin's pages with which an operator opens the site to a community."""
