# Keys of domain.yaml, for a British line that leaves them out.

currency: GBP
