"""What people ask for. Each use case is one function, from a `Caller` and a request to a result."""
