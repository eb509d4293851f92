# English. docs/wording.md explains the format.
voice: en

article: {one: a, vowel: an}
vowels: aeiou
plural: {s: ses, sh: shes, ch: ches, x: xes, "": s}
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten]
nouns:
  person: {many: people}
  knife: {many: knives}
  sheep: {many: sheep}
  computer mouse: {many: computer mice}
  piece of furniture: {many: pieces of furniture}
  chest of drawers: {many: chests of drawers}
  jeans: {number: plural}
  trousers: {number: plural}
  shorts: {number: plural}
  stairs: {number: plural}
  steps: {number: plural}
  shoes: {number: plural}
  cables: {number: plural}
  headphones: {number: plural}
  books: {number: plural}
  sky: {number: mass}
adjectives:
  wood: wooden
  sitting: seated
  lying: reclining

phrases:
  # Noun phrases
  described: "{adjective} {noun}"
  counted: "{number} {noun}"
  indefinite: "{article} {noun}"
  definite: "the {noun}"
  hedged: "perhaps {thing}"
  something: something
  something_colored: "something {adjective}"
  wearing: "{thing} wearing {clothes}"
  list: "{first}, {second}"
  list_end: "{first} and {second}"
  pronoun: {one: it, many: them, person: them}

  # Where
  left: to your left
  front: in front of you
  right: to your right
  also_left: also to your left
  also_front: also in front of you
  also_right: also to your right
  nearer: nearer
  farther: farther on
  turn_left: "{degrees} degrees to your left"
  turn_right: "{degrees} degrees to your right"
  straight: straight ahead
  clock: "at {hour} o'clock"
  away: "{distance} away"
  range: "{near} to {far}"
  metres: {one: 1 metre, many: "{count} metres", half: half a metre, less: less than half a metre}
  feet: {one: 1 foot, many: "{count} feet", less: less than a foot}
  steps: {one: 1 step, many: "{count} steps", less: less than a step}

  # Relations
  "on": "on {anchor}"
  under: "under {anchor}"
  above: "above {anchor}"
  behind: "behind {anchor}"
  in_front_of: "in front of {anchor}"
  next_to: "next to {anchor}"
  carrying: "{thing} with {load} on {anchor}"

  # Sentences
  placed: "{where}, {thing}."
  people: "I see {thing}."
  floor: "The floor is {adjective}."
  ground: "On the ground, {thing}."
  background: "In the background, {thing}."
  nothing: I do not see anything that I can name.
  looking: I am looking.
  dark: It is too dark for me to see, or the lens is covered.
  blank: I cannot see anything. The lens may be covered.
  no_depth: I cannot measure distances without depth.
  relative_depth: I cannot measure distances, as the depth has no scale.
  uncalibrated: I cannot measure distances or angles, as the camera is not calibrated.
  no_vertical: I cannot see the floor, so I take the camera to be level.

  # Faults
  camera_lost: I have lost the camera.
  camera_back: The camera is back.
  camera_absent: I am not receiving any pictures from the camera.
  ended: The recording has stopped.
  starting: I am getting ready.
  stalled: I cannot describe anything just now, because of a fault.
  recovered: I can describe again.
  link_lost: I have lost the link to the computer that describes.
  link_back: The link is back.
