"""What one submission may use."""

from pydantic import PositiveFloat, PositiveInt

from autograder.common.yamlfile import Model

MB = 1_000_000


class Limits(Model):
    """Seconds do not count time spent waiting for a core."""

    cell_seconds: PositiveFloat = 30
    question_seconds: PositiveFloat = 10
    submission_seconds: PositiveFloat = 600
    memory_mb: PositiveInt = 2000
    # Beyond one for each core, which is what a default `multiprocessing.Pool` starts.
    processes: PositiveInt = 32
    disk_mb: PositiveInt = 500
    output_mb: PositiveInt = 20
    notebook_mb: PositiveInt = 50
