"""From a submitted folder to a result, and from results to the gradebook."""
