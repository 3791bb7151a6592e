"""Each study works out the numbers for one page."""
