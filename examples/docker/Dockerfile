# Beside this file, put a `reach` built for Linux and run `reach lock`. Then: docker build .
FROM debian:bookworm-slim

RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home agent \
 && install -d -o agent -g agent /home/agent/project
COPY reach /usr/local/bin/

USER agent
WORKDIR /home/agent/project
COPY --chown=agent:agent reach.yaml reach.lock ./

# The downloads go in the layer that fetched them. ENV can't run `reach env`, so a link gives its
# folder a fixed name.
RUN reach apply --locked --profile server \
 && rm -rf ~/.cache/reach \
 && ln -s "$(reach env --path)" ~/tools
ENV PATH=/home/agent/tools:$PATH

CMD ["reach", "doctor"]
