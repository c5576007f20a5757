"""The supervisor's angles, the workers and their tools, and the reducer."""
