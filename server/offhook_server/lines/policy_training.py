"""`make policy`: trains the policy that every line's own starts from, on the bundled lines."""

from offhook.domain.loading import load_domain
from offhook.domain.shared import SHARED
from offhook.learning.policy.training import train_shared_policy
from offhook_server.lines.cache import bundled_names, find_domain

if __name__ == "__main__":
    domains = [load_domain(find_domain(name)) for name in bundled_names()]
    train_shared_policy(domains, print).save(SHARED)
