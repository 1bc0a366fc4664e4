# What `offhook init` suggests to a line whose services or staff have two of a trade's `signs`.
# The first that fits is taken. Model-written.

- signs: [vet, vets, veterinary, spay, neuter, neutering, castrate, castration, booster, kennel, microchip, worming]
  emergencies: [hit by a car, eaten chocolate, eaten rat poison, can't pass urine]
  slot: &pet "pet: {type: name, called: pet's name, ask: \"What's your pet's name?\", say: \"for {value}\"}"
  what: the pet's name

- signs: [groomer, groomers, groom, dog, dogs, puppy, puppies, cat, cats, pet, pets, paw, paws, breed, breeds, deshed, handstrip]
  slot: *pet
  what: the pet's name

- signs: [mot, mechanic, tyre, tyres, tire, tires, brake, brakes, clutch, exhaust, cambelt, ramp, regas, diagnostics, alignment]
  slot: "registration: {type: spelled, called: [registration, reg], ask: \"What's the registration?\", say: \"registration {value}\"}"
  what: the vehicle's registration

- signs:
    [physio, physiotherapy, physiotherapist, osteopath, chiropractor, podiatrist, acupuncture, patient, patients, rehab, assessment,
     doctor, gp, nurse, clinician, dentist, dental, hygienist, counselling, counseling, midwife]
  emergencies: [I need help right now]

- signs: [tutor, tutors, tutoring, tuition, teacher, pupil, pupils, gcse, ks2, ks3, maths, math, algebra, revision, homework, piano, violin]
  slot: "pupil: {type: name, called: pupil's name, ask: \"What's the pupil's name?\", say: \"for {value}\"}"
  what: the pupil's name, which may not be the caller's
