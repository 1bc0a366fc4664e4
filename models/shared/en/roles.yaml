# The roles on a staff sheet. Model-written.

# Each of a list may stand for the others.
alike:
  - [vet, veterinarian, veterinary surgeon, vet surgeon]
  - [nurse, RVN, RN]
  - [physio, physiotherapist, physical therapist]
  - [mechanic, technician, tech]
  - [stylist, hairdresser, hairstylist]
  - [doctor, GP, physician]
  - [masseur, masseuse, massage therapist]

# These say on what terms somebody works, and not what they do.
terms: [part time, full time, p t, f t, pt, ft, self employed, freelance, locum, temp, temporary]

# With one of these, a role is only itself: a student vet is no vet.
learners: [student, trainee, apprentice, assistant, intern, learner]

# These do no service unless a sheet says so.
desk:
  [reception, receptionist, front desk, front of house, office, admin, administrator, secretary, bookkeeper, accounts,
   practice manager, office manager, service advisor, service adviser, service writer]
