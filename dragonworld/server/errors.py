class HostError(Exception):
    """Something that the person running the server must put right. The message says how."""
