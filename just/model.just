# Have llama.cpp, with a small model, answer an automation and a streamed follow-up
real-model:
    #!/usr/bin/env bash
    set -euo pipefail
    home=.dev/model
    if [ ! -e $home/model.gguf ]; then
        command -v micromamba >/dev/null || { echo "This needs micromamba, to install llama.cpp from conda-forge" >&2; exit 1; }
        micromamba create --quiet --yes --prefix "$PWD/$home/env" --channel conda-forge 'llama.cpp=*=cpu*' python pip
        $home/env/bin/python -m pip install --quiet gguf huggingface_hub safetensors
        $home/env/bin/python just/to_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct $home/model.part
        mv $home/model.part $home/model.gguf
    fi
    cargo build --workspace {{ binaries }} --bin real-model
    {{ quote(target / "debug" / "real-model") }} $home/env/bin/llama-server $home/model.gguf
