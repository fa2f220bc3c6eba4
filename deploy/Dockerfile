FROM node:26-bookworm AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack && mkdir /app && cd /app && npm install --omit=dev /source/nachweis-*.tgz

FROM node:26-bookworm-slim
# For checking commits.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates git gnupg openssh-client \
  && rm -rf /var/lib/apt/lists/* && install -d -o node -m 700 /data
COPY --from=build /app /app
ENV NACHWEIS_DATA=/data PATH=/app/node_modules/.bin:$PATH
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["nachweis"]
CMD ["serve", "--host", "0.0.0.0"]
