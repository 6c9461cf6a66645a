"""speak.py VOICE FOLDER < [[speaker, text], ...]: reads a scene aloud into FOLDER/table.wav and FOLDER/tracks/."""

import json
import sys
import wave
from pathlib import Path

from piper import PiperVoice, SynthesisConfig

PAUSE_SECONDS = 2

voice = PiperVoice.load(sys.argv[1])
folder = Path(sys.argv[2])
rate = voice.config.sample_rate
# Without noise, every run gives the same sound.
steady = SynthesisConfig(noise_scale=0, noise_w_scale=0)
turns = [
    (speaker, b"".join(part.audio_int16_bytes for part in voice.synthesize(text, steady)) + bytes(2 * rate * PAUSE_SECONDS))
    for speaker, text in json.load(sys.stdin)
]


def write(path: Path, sounds: list[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(b"".join(sounds))


for name in {speaker for speaker, _ in turns}:
    write(folder / "tracks" / f"{name}.wav", [sound if speaker == name else bytes(len(sound)) for speaker, sound in turns])
write(folder / "table.wav", [sound for _, sound in turns])
