"""Infantry and garrisons (7).

- `entering`: going into a garrison (7.2, 7.3).
- `activation`: what a squad that starts inside one may do (7.4 to 7.8).
- `cqb`: close-quarters battle (7.9).
- `fortitude`: Fortitude tests, and leaving a garrison (7.4.2, 7.9.4).
"""
