"""Managing reference data: lists, achievements and the recognition library."""
