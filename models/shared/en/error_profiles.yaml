# Written by `python -m benchmarks.error_profiles --write`, from simulated calls.
yes_no:
  risk: 1.0
  slips: {substituted: 0.014, dropped: 0.792, inserted: 0.014, slot: 0.001, yes_no: 0.047, rejected: 0.026, replaced: 0.151}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
listed:
  risk: 1.44
  slips: {substituted: 0.088, dropped: 0.5, inserted: 0.037, slot: 0.043, yes_no: 0.001, rejected: 0.038, replaced: 0.292}
  when_right: [3.09, 0.41]
  when_wrong: [2.64, 1.18]
  right_at: [0.217, 0.061, 0.061, 0.043]
date:
  risk: 1.63
  slips: {substituted: 0.754, dropped: 0.104, inserted: 0.046, slot: 0.012, yes_no: 0.002, rejected: 0.046, replaced: 0.036}
  when_right: [2.88, 0.38]
  when_wrong: [1.98, 1.27]
  right_at: [0.109, 0.076, 0.054, 0.076]
time:
  risk: 1.3
  slips: {substituted: 0.261, dropped: 0.231, inserted: 0.167, slot: 0.029, yes_no: 0.002, rejected: 0.034, replaced: 0.277}
  when_right: [3.82, 0.63]
  when_wrong: [1.99, 0.8]
  right_at: [0.082, 0.041, 0.027, 0.041]
number:
  risk: 0.92
  slips: {substituted: 0.071, dropped: 0.52, inserted: 0.036, slot: 0.034, yes_no: 0.005, rejected: 0.076, replaced: 0.259}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
name:
  risk: 4.83
  slips: {substituted: 0.894, dropped: 0.08, inserted: 0.002, slot: 0.001, yes_no: 0.001, rejected: 0.018, replaced: 0.004}
  when_right: [2.82, 1.04]
  when_wrong: [4.19, 2.45]
  right_at: [0.364, 0.039, 0.023, 0.039]
spelled:
  risk: 3.85
  slips: {substituted: 0.887, dropped: 0.066, inserted: 0.004, slot: 0.002, yes_no: 0.002, rejected: 0.032, replaced: 0.007}
  when_right: [7.76, 2.53]
  when_wrong: [5.86, 2.23]
  right_at: [0.235, 0.015, 0.0, 0.0]
digits:
  risk: 3.63
  slips: {substituted: 0.899, dropped: 0.061, inserted: 0.003, slot: 0.001, yes_no: 0.001, rejected: 0.021, replaced: 0.013}
  when_right: [3.55, 0.5]
  when_wrong: [2.74, 1.51]
  right_at: [0.168, 0.019, 0.028, 0.009]
item:
  risk: 1.46
  slips: {substituted: 0.156, dropped: 0.216, inserted: 0.034, slot: 0.001, yes_no: 0.002, rejected: 0.025, replaced: 0.566}
  when_right: [1.84, 0.31]
  when_wrong: [3.44, 0.98]
  right_at: [0.179, 0.063, 0.0, 0.0]
other:
  risk: 0.74
  slips: {substituted: 0.081, dropped: 0.523, inserted: 0.178, slot: 0.004, yes_no: 0.006, rejected: 0.086, replaced: 0.122}
  when_right: [3.49, 0.34]
  when_wrong: [3.13, 1.57]
  right_at: [0.3, 0.14, 0.11, 0.13]
