problem_format_version: 2025-09
name: Divisors
uuid: 6f1c2a9e-4b7d-4e53-9a08-d35c7be21f40
limits:
  time_limit: 1
