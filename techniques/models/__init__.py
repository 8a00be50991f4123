from techniques.models.submission import Submission
from techniques.models.technique import Technique

__all__ = ["Submission", "Technique"]
