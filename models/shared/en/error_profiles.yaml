# Written by `python -m benchmarks.error_profiles --write`, from simulated calls.
yes_no:
  risk: 1.0
  slips: {substituted: 0.014, dropped: 0.749, inserted: 0.019, slot: 0.001, yes_no: 0.047, rejected: 0.036, replaced: 0.18}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
listed:
  risk: 1.43
  slips: {substituted: 0.094, dropped: 0.49, inserted: 0.032, slot: 0.059, yes_no: 0.001, rejected: 0.029, replaced: 0.294}
  when_right: [3.55, 0.44]
  when_wrong: [2.46, 1.19]
  right_at: [0.239, 0.051, 0.068, 0.051]
date:
  risk: 1.62
  slips: {substituted: 0.645, dropped: 0.122, inserted: 0.08, slot: 0.031, yes_no: 0.002, rejected: 0.025, replaced: 0.095}
  when_right: [2.45, 0.38]
  when_wrong: [1.97, 1.45]
  right_at: [0.219, 0.021, 0.062, 0.083]
time:
  risk: 1.29
  slips: {substituted: 0.276, dropped: 0.246, inserted: 0.175, slot: 0.029, yes_no: 0.002, rejected: 0.047, replaced: 0.224}
  when_right: [4.06, 0.65]
  when_wrong: [1.98, 0.96]
  right_at: [0.11, 0.041, 0.055, 0.055]
number:
  risk: 1.13
  slips: {substituted: 0.06, dropped: 0.543, inserted: 0.03, slot: 0.029, yes_no: 0.004, rejected: 0.064, replaced: 0.27}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.1, 0.1, 0.033]
name:
  risk: 4.73
  slips: {substituted: 0.899, dropped: 0.075, inserted: 0.002, slot: 0.001, yes_no: 0.001, rejected: 0.018, replaced: 0.004}
  when_right: [3.06, 0.78]
  when_wrong: [3.48, 1.55]
  right_at: [0.31, 0.071, 0.032, 0.032]
spelled:
  risk: 4.81
  slips: {substituted: 0.889, dropped: 0.07, inserted: 0.004, slot: 0.001, yes_no: 0.002, rejected: 0.028, replaced: 0.006}
  when_right: [5.11, 1.61]
  when_wrong: [2.5, 1.79]
  right_at: [0.244, 0.051, 0.038, 0.077]
digits:
  risk: 3.27
  slips: {substituted: 0.9, dropped: 0.046, inserted: 0.007, slot: 0.001, yes_no: 0.001, rejected: 0.031, replaced: 0.014}
  when_right: [3.24, 0.4]
  when_wrong: [2.86, 1.39]
  right_at: [0.165, 0.019, 0.01, 0.01]
item:
  risk: 1.29
  slips: {substituted: 0.154, dropped: 0.264, inserted: 0.054, slot: 0.001, yes_no: 0.002, rejected: 0.031, replaced: 0.493}
  when_right: [2.01, 0.33]
  when_wrong: [4.1, 1.06]
  right_at: [0.221, 0.039, 0.0, 0.026]
other:
  risk: 0.95
  slips: {substituted: 0.066, dropped: 0.624, inserted: 0.132, slot: 0.003, yes_no: 0.005, rejected: 0.07, replaced: 0.099}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
