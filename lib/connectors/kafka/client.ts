import { decompress } from 'fzstd';
import kafkajs, { type Kafka, type KafkaConfig } from 'kafkajs';
import snappy from 'kafkajs-snappy';
import lz4 from 'lz4js';

// The producer chooses the compression, and kafkajs itself reads only gzip.
const { CompressionCodecs, CompressionTypes } = kafkajs;
const reading = (unpack: (bytes: Uint8Array) => Uint8Array) => (): object => ({
  decompress: async (bytes: Buffer) => Buffer.from(unpack(bytes)),
});
CompressionCodecs[CompressionTypes.Snappy] = snappy;
CompressionCodecs[CompressionTypes.LZ4] = reading(lz4.decompress);
CompressionCodecs[CompressionTypes.ZSTD] = reading(decompress);

export const clientWith = (settings: KafkaConfig): Kafka =>
  new kafkajs.Kafka({ ...settings, logLevel: kafkajs.logLevel.NOTHING });
