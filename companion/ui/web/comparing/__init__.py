"""The pages that compare two sets of house rules."""
