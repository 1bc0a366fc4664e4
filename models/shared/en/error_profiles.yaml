# Written by `python -m benchmarks.error_profiles --write`, from simulated calls.
yes_no:
  risk: 1.0
  slips: {substituted: 0.013, dropped: 0.763, inserted: 0.013, slot: 0.001, yes_no: 0.047, rejected: 0.035, replaced: 0.173}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
listed:
  risk: 1.42
  slips: {substituted: 0.108, dropped: 0.486, inserted: 0.032, slot: 0.066, yes_no: 0.001, rejected: 0.028, replaced: 0.279}
  when_right: [3.55, 0.43]
  when_wrong: [2.51, 1.2]
  right_at: [0.225, 0.058, 0.067, 0.05]
date:
  risk: 1.44
  slips: {substituted: 0.675, dropped: 0.121, inserted: 0.081, slot: 0.012, yes_no: 0.002, rejected: 0.027, replaced: 0.082}
  when_right: [2.67, 0.38]
  when_wrong: [2.33, 1.59]
  right_at: [0.216, 0.023, 0.08, 0.091]
time:
  risk: 1.19
  slips: {substituted: 0.284, dropped: 0.239, inserted: 0.18, slot: 0.03, yes_no: 0.002, rejected: 0.049, replaced: 0.216}
  when_right: [4.08, 0.64]
  when_wrong: [1.95, 0.87]
  right_at: [0.114, 0.043, 0.043, 0.057]
number:
  risk: 1.08
  slips: {substituted: 0.06, dropped: 0.543, inserted: 0.03, slot: 0.029, yes_no: 0.004, rejected: 0.064, replaced: 0.27}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.1, 0.1, 0.033]
name:
  risk: 4.55
  slips: {substituted: 0.899, dropped: 0.075, inserted: 0.002, slot: 0.001, yes_no: 0.001, rejected: 0.018, replaced: 0.004}
  when_right: [3.32, 1.15]
  when_wrong: [3.97, 2.34]
  right_at: [0.365, 0.032, 0.016, 0.032]
spelled:
  risk: 3.58
  slips: {substituted: 0.886, dropped: 0.067, inserted: 0.004, slot: 0.002, yes_no: 0.002, rejected: 0.032, replaced: 0.007}
  when_right: [7.76, 2.53]
  when_wrong: [6.48, 2.39]
  right_at: [0.239, 0.015, 0.0, 0.0]
digits:
  risk: 3.57
  slips: {substituted: 0.9, dropped: 0.05, inserted: 0.007, slot: 0.001, yes_no: 0.001, rejected: 0.029, replaced: 0.012}
  when_right: [3.74, 0.51]
  when_wrong: [2.93, 1.61]
  right_at: [0.177, 0.018, 0.027, 0.009]
item:
  risk: 1.23
  slips: {substituted: 0.154, dropped: 0.264, inserted: 0.054, slot: 0.001, yes_no: 0.002, rejected: 0.031, replaced: 0.493}
  when_right: [2.03, 0.32]
  when_wrong: [3.85, 0.97]
  right_at: [0.169, 0.026, 0.0, 0.026]
other:
  risk: 0.92
  slips: {substituted: 0.066, dropped: 0.624, inserted: 0.132, slot: 0.003, yes_no: 0.005, rejected: 0.07, replaced: 0.099}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
