# Every setting, at its default. `make settings` writes this file: edit a copy.
/**:
  ros__parameters:
    # Where the networks run.
    device: "auto"
    # Arithmetic on a CPU. A CPU without bf16 uses fp32 in its place.
    precision: "int8"
    # CPU threads for each network; 0 for all cores.
    threads: 0
    # Folder for downloads and exports, to copy to a robot; empty for the user's cache.
    models_dir: ""
    # `best` gives the detector a larger picture and takes masks from SAM2.
    quality: "fast"
    # A transformers panoptic checkpoint (hub name or folder) to use in place of ours.
    segmenter: ""
    # A folder from `segcap train heads`; empty for the shipped heads.
    heads: ""
    # Hub name or folder of DETR.
    detector_model: "facebook/detr-resnet-50"
    # Hub name or folder of DINOv2.
    feature_model: "facebook/dinov2-small"
    # Hub name or folder of SAM2.
    mask_model: "facebook/sam2.1-hiera-tiny"
    # Hub name or folder of SmolVLM.
    caption_model: "HuggingFaceTB/SmolVLM-256M-Instruct"
    # Hub name or folder of Whisper.
    speech_model: "openai/whisper-base"
    # Whether each segment is captioned.
    captions: true
    # `vlm`, the language model; `lstm`, our small one; or a file from `segcap train`.
    captioner: "vlm"
    # A preset for the camera's topics. We start `kinect` and `webcam` ourselves.
    camera: ""
    # The colour topic, live or in a bag, if no preset names it.
    color_topic: ""
    # The depth topic; `none` for a camera without one.
    depth_topic: ""
    # The colour camera's camera_info topic.
    info_topic: ""
    # Prefer compressed transport where both are published.
    compressed: false
    # A file, folder or bag to play through the graph.
    play: ""
    # Play it again and again.
    loop: false
    # A folder's pictures are a sequence at this rate; 0 for stills.
    fps: 0.0
    # The depth image that goes with a single colour image.
    depth: ""
    # Which Kinect or webcam, where there are several.
    camera_index: 0
    # The Kinect's motor, in degrees above level.
    tilt: 0.0
    # A calibration file that overrides the camera's own.
    camera_info: ""
    # Horizontal degrees, for a camera with no calibration; 0 for unknown.
    field_of_view: 0.0
    # Depth units in a metre; 0 reads it from the encoding.
    depth_scale: 0.0
    # Depth gives order only (larger is farther).
    relative_depth: false
    # Calibration file of depth that is not registered.
    depth_camera_info: ""
    # Pose of an unregistered depth camera in the colour camera's optical frame: `x y z qx qy qz qw`.
    depth_to_color: ""
    # Degrees clockwise that turn the camera's picture upright.
    rotation: 0
    # A TF frame (x forward, z up) for poses and directions; empty for the camera's.
    target_frame: ""
    # Least seconds between keyframes, unless one is forced.
    keyframe_interval: 0.2
    # Most segments in a frame.
    max_segments: 48
    # Add wearing, holding, riding and sitting on, from a model for research only.
    predicates: false
    # Degrees to either side that count as in front.
    front_angle: 15.0
    # Language of the description.
    lang: "en"
    # How much is said.
    detail: "normal"
    # Left, front and right; clock positions; or degrees to turn.
    directions: "sides"
    # Unit of spoken distances. A step is 0.7 m.
    units: "metres"
    # Pace of speech, in words a minute.
    speech_rate: 175
    # One of espeak-ng's variants of the language's voice.
    voice: ""
    # Most words said unasked in any minute.
    words_a_minute: 150
    # Write speech to WAV files in this folder and leave the speaker alone.
    speech_dir: ""
    # The ALSA device that plays speech.
    audio_device: "default"
    # Whether keys, a clicker and `joy` control the narrator.
    controls: true
    # A clicker's or keyboard's file in `/dev/input/by-id`.
    controls_device: ""
    # The keys and Joy buttons for each action.
    buttons: "hush=space,pageup,joy0 describe=d,pagedown,joy1 repeat=r,joy2 missed=m,f5,esc,joy3 pause=p,b,dot,joy4 detail=v,joy5 talk=t,joy6"
    # The stage, as `left top right bottom` in shares of the picture. It sets theatre mode.
    stage: ""
    # A cast file, with names for characters and things.
    cast: ""
    # The ALSA device that hears the dialogue, and spoken questions.
    microphone: ""
    # A recording's sound file, if it is not a video with its own.
    audio: ""
    # Nodes configure and activate themselves.
    autostart: true
    # DDS discovery range. Empty: localhost if we start the camera or player, else inherited.
    discovery: ""
    # Which nodes this machine runs: camera and speech, or the rest, or all.
    role: "all"
