# A play. docs/theatre.md explains each setting.
/**:
  ros__parameters:
    stage: "0 0 1 1"  # left, top, right and bottom of the stage, in shares of the picture
    cast: ""
    microphone: ""  # from `arecord -L`; or publish `dialogue` yourself
    audio_device: "default"  # we stay silent until this names the earphones: see `aplay -L`
    speech_rate: 200
    words_a_minute: 100
