# What a simulated caller says. Nothing is trained to understand these.
acts:
  affirm: ["yes", "yes", "yeah", "yes please", "that's right", "yes, that's correct"]
  negate: ["no", "no", "no", "nope"]
  ack: ["okay"]
  hello: ["hello"]
  thankyou: ["thank you"]
  bye: ["goodbye"]
  repeat: ["say that again"]
  restart: ["start over"]
  reqalts: ["is there anything else"]
  reqmore: ["tell me more"]
  remove: ["take that off"]
nothing: ["well", "let me see", "I was just wondering"]
hedged: ["um, {}, I think", "uh, maybe {}", "{}, I guess"]
places: [first, second, third, fourth, fifth]
chosen: "the {} one"
asked: "what is the {}"
any: "any {}"
labelled: "the {slot} is {value}"
denied: "not {}"
checked: "is it {}"
preferred: "the {} one"
one: "a"
more: "{} and {}"
with: "{} with {}"
without: "no {}"
dropped: "drop the {}"
changed: "make the {} {}"
# What a recogniser makes of a noise.
strays: [a, and, the, uh, to, it, oh, you, so, in]
# How each letter is called, so that its likenesses can be found.
letters: {
  a: ay, b: bee, c: see, d: dee, e: ee, f: ef, g: jee, h: aych, i: ai, j: jay, k: kay, l: el,
  m: em, n: en, o: oh, p: pee, q: kew, r: ar, s: es, t: tee, u: yoo, v: vee, w: dubelyoo, x: ex,
  y: wai, z: zee,
}
